from fastapi import APIRouter, FastAPI

import books
from settings import settings

api = APIRouter()
api.include_router(books.router)
app = FastAPI()
for prefix, router in [(settings.API, api)]:
    app.include_router(router, prefix=prefix)


@app.api_route("/files/{name:path}", methods=["HEAD"])  # route HEAD /files/{name...} files files
def files(name): ...
