var app = builder.Build();
app.MapGroup("/tags").RequireAuthorization().MapTags();
app.MapGet("/", () => "hello"); // route GET / inline

static class Tags
{
    public static void MapTags(this RouteGroupBuilder group)
    {
        group.MapDelete("/{id}", Remove); // route DELETE /tags/{id} Tags.Remove
    }

    static void Remove(int id) { }
}
