public partial class Shelf // => render Shelf.razor
{
    void Tidy() { }
}
