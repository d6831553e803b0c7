from codepith.cli import main

main()
