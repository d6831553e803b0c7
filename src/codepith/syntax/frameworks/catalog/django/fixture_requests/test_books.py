from django.test import TestCase
from django.urls import reverse


class BookTest(TestCase):
    def setUp(self):
        self.url = reverse("book", args=[1])

    def test_post(self):
        self.client.post(self.url + "?draft=1")  # => request Book.post
        reverse("nothing")

    def test_the_path_alone_picks_the_view(self):
        self.client.get("/tags/new/")  # => request Tag.get
        self.client.get("/tags/merge/")
