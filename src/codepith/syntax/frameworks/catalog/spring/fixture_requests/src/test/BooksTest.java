class BooksTest {
    MockMvc mvc;

    @Test
    void shows() {
        mvc.perform(get("/books/{id}", 7)); // => request Books.show
        web.get().uri("/books/" + id); // =>? request Books.show
    }
}
