import os

from django.urls import include, path, re_path
from django.views.generic import RedirectView

from shop import views

prefix = ""
if base := os.getenv("BASE"):
    prefix = f"{base}/"

reports = [path("<int:year>/", views.report)]  # route GET /reports/{year}/ report

urlpatterns = [
    path(prefix, include("shop.urls")),
    path("reports/", include(reports)),
    re_path(r"^old/", include([
        # route ANY /old/logo logo
        # route ANY /old/logo/{name...} logo
        re_path(r"^logo(?:/(?P<name>.+))?/?$", views.logo),
    ])),
    path("home/", RedirectView.as_view(url="/")),  # route ANY /home/ -
]
