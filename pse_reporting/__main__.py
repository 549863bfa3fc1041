from pse_reporting.cli import main

main()
