package shop

import "html/template"

type Line struct{ Price int }
type Lines []*Line
type Cart struct{ Price int }

func (c *Cart) Items() Lines  { return nil }
func load() (Lines, error)    { return nil, nil }
func inEuros(cents int) string { return "" }

var pages = template.New("").Funcs(template.FuncMap{"money": inEuros})

func show(cart *Cart) {
	pages.ExecuteTemplate(nil, "cart.html", cart) // => render cart.html
}

func list(view View) {
	lines, _ := load()
	view.Set("lines", lines)
	view.Render("list") // => render list.html
}
