"""Tables in the terminal."""

from execlave_reports.cli.output import say_table


def test_numbers_go_right_and_wide_letters_take_two_places(capsys):
    say_table(("Agent", "n"), [("支払い支払い", 1200), ("e\u0301", None)], "> ")
    assert capsys.readouterr().out.splitlines() == [
        "> Agent            n",
        "> ------------  ----",
        "> 支払い支払い  1200",
        "> e\u0301                -",
    ]


def test_a_table_without_headers_has_no_rule(capsys):
    say_table(("", ""), [("a", "b"), ("long", "c")])
    assert capsys.readouterr().out == "a     b\nlong  c\n"
