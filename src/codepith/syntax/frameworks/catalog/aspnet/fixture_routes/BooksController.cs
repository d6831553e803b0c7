public class BooksController : Base
{
    [HttpGet("{id:int}", Name = "book")] // route GET /api/Books/{id} BooksController.Show book
    public void Show(int id) { }

    [HttpPost, Route("[action]")] // route POST /api/Books/Import BooksController.ImportAsync
    public void ImportAsync() { }

    [Route("~/about")] // route ANY /about BooksController.About
    public void About() { }
}

public class HomeController : Controller
{
    [HttpGet]
    public void ByConvention() { }
}
