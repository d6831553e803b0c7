class BooksControllerTest < ActionController::TestCase
  test "lists" do
    get :index # => request BooksController.index
    post :index
  end
end
