using Microsoft.AspNetCore.Mvc;

public class Books
{
    [HttpGet("Books/{id}")]
    public void Show() { }

    async Task Ask(HttpClient client, int id)
    {
        await client.GetAsync("books/7"); // => request Books.Show
        await client.GetFromJsonAsync<Book>($"/Books/{id}"); // =>? request Books.Show
    }
}
