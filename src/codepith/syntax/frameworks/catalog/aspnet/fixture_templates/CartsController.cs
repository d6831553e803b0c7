public class CartsController : Controller
{
    public IActionResult Show(Cart cart) => View(cart); // => render Show.cshtml
}
