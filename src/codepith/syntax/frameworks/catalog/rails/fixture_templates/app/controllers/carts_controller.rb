class CartsController < ApplicationController
  helper_method :shopper

  def show # => render show.html.erb
    @cart = Cart.new
  end

  def update
    render :show # => render show.html.erb
  end

  def shopper; end
  def total; end
end
