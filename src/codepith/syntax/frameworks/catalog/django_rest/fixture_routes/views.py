from rest_framework import generics, viewsets
from rest_framework.decorators import action, api_view


class Exporting:
    @action(detail=False)  # route GET /api/books/export_all/ Exporting.export_all book-export-all
    def export_all(self, request): ...


class Books(Exporting, viewsets.ReadOnlyModelViewSet):
    queryset = Book.objects.all()
    lookup_field = "isbn"

    def retrieve(self, request, isbn): ...

    # route POST /api/books/{isbn}/notes/{page}/ Books.note book-note
    @action(methods=["post"], detail=True, url_path=r"notes/(?P<page>\d+)")
    def note(self, request, isbn, page): ...


class Tags(viewsets.ViewSet):
    def create(self, request): ...


class Search(generics.ListAPIView):
    def list(self, request): ...


@api_view(["PUT"])
def status(request): ...
