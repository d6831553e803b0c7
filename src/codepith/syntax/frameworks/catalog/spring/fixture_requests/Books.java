import org.springframework.web.bind.annotation.*;

class Books {
    @GetMapping("/books/{id}")
    void show() {}
}
