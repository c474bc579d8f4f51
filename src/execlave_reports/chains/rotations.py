"""Names the chains of a recipe that has no field for it, where each genesis starts a chain."""

from collections.abc import Mapping

import numpy as np

from execlave_reports.chains.links import Numbers


def name_by_rotation(
    stretch: Numbers, file: Numbers, named: Mapping[int, str], own_names: Mapping[int, str]
) -> dict[int, str]:
    """A stretch that is not yet named belongs to the chain before it in its file.

    `stretch` and `file` are those of each event, file by file, in the order of writing.
    """
    names = dict(named)
    firsts = np.sort(np.unique(stretch, return_index=True)[1])
    for at, number in zip(firsts.tolist(), stretch[firsts].tolist(), strict=True):
        if number not in names:
            follows = at > 0 and file[at - 1] == file[at]
            names[number] = names[int(stretch[at - 1])] if follows else own_names[number]
    return names


def written_order(file: Numbers, row: Numbers, parent: Numbers, steps: Numbers) -> Numbers:
    """The indexes of events, file by file. A file that runs newest first is read upwards."""
    inside = (parent >= 0) & (file == file[parent])
    trend = np.bincount(file, inside * steps * np.sign(row - row[parent]))
    return np.lexsort((np.where(trend[file] < 0, -row, row), file))
