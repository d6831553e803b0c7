from django.contrib.auth.decorators import login_required
from django.urls import path

from . import views

app_name = "shop"
urlpatterns = [
    # route GET /books/{id}/ Book.get shop:book
    # route DELETE /books/{id}/ Deleting.delete shop:book
    path("books/<int:id>/", login_required(views.Book.as_view()), name="book"),
]
urlpatterns += [path("books/", views.Books.as_view())]  # route GET /books/ Books
