from django.shortcuts import redirect
from django.urls import path
from django.views import View


class Book(View):
    def get(self, request, id): ...

    def post(self, request, id):
        return redirect("book", id)  # => request Book.get


urlpatterns = [path("books/<int:id>/", Book.as_view(), name="book")]
