from fastapi import FastAPI

app = FastAPI()


@app.get("/books")
def books(request):
    return request.url_for("books")  # => link books
