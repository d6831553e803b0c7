describe "books" do
  it "lists and deletes" do
    get "/books.json" # => request BooksController.index
    delete book_path(book) # => request BooksController.destroy
    delete "/books/#{book.id}" # =>? request BooksController.destroy
  end
end
