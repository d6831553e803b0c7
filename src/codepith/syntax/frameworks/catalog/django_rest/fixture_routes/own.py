from django.urls import include, path
from rest_framework.routers import SimpleRouter


class OwnRouter(SimpleRouter):
    def add_page(self, url, view):
        self.pages.append(path(url, view))


def profile(request): ...


router = OwnRouter()
router.add_page("profile", profile)  # route ANY /own/profile profile
urlpatterns = [path("own/", include(router.urls))]
