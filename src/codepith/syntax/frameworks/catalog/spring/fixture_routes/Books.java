import org.springframework.web.bind.annotation.*;

@RestController
@RequestMapping(Books.BASE + "/books")
class Books {
    static final String BASE = "/api";

    @GetMapping // route GET /api/books Books.list
    void list() {}

    // route PUT /api/books/{id} Books.save
    // route PUT /api/books/by/{id} Books.save
    @RequestMapping(path = {"{id:\\d+}", "/by/{id}"}, method = RequestMethod.PUT)
    void save() {}
}

class Drafts extends Books {
    @DeleteMapping("/drafts") // route DELETE /api/books/drafts Drafts.clear
    void clear() {}
}

@FeignClient("stock")
interface Stock {
    @GetMapping("/stock")
    int count();
}
