from django.urls import include, path
from rest_framework.routers import DefaultRouter

from views import Books, Search, Tags, status


class ShopRouter(DefaultRouter):
    @property
    def urls(self):
        return super().urls


router = ShopRouter()
# route GET /api/books/ Books book-list
# route GET /api/books/{isbn}/ Books.retrieve book-detail
router.register(r"books", Books)
router.register("tags", Tags, basename="tag")  # route POST /api/tags/ Tags.create tag-list

urlpatterns = [
    path("api/", include(router.urls)),
    path("search/", Search.as_view()),  # route GET /search/ Search.list
    path("first/", Books.as_view({"get": "retrieve"})),  # route GET /first/ Books.retrieve
    path("status/", status),  # route PUT /status/ status
]
