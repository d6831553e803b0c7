module Admin
  class CategoriesController < ApplicationController
    def new; end
  end
end
