"""What is particular to each family of languages that code can be moved in. `planner` lists their movers."""
