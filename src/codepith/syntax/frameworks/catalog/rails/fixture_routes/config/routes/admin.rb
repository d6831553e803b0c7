# route GET /admin/categories/new Admin.CategoriesController.new new_admin_category
resources :categories, except: %i[index create edit show update destroy]
