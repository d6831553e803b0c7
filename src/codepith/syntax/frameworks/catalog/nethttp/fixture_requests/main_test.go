package main

import "net/http"

func TestBook(t *testing.T) {
	httptest.NewRequest(http.MethodDelete, "/books/7", nil) // => request book
	http.NewRequest("DELETE", fmt.Sprintf("%s/books/%d", server.URL, 7), nil) // =>? request book
	client.Delete(ctx, "/books/7") // => request book
	http.Get("/books/7")
}
