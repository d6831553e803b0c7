using Microsoft.AspNetCore.Mvc;

[Route("api/[controller]")]
public class Base : ControllerBase { }
