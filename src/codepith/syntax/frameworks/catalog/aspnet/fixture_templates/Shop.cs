using Microsoft.AspNetCore.Mvc;

public class Line { public int Price { get; set; } }
public class Cart { public Line[] Lines { get; set; } public int Price { get; set; } }
public class Stock { public void Recount() { } }
