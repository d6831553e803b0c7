"""One module per tool, named as the tool is. A module in this folder is all it takes to add one."""
