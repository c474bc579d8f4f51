from execlave_reports.cli import main

main()
