class Cart < ApplicationRecord
  before_save :recount
  after_destroy :restock

  def empty!
    save! # => event Cart.recount
  end

  def recount; end
  def restock; end
end

class SweepJob < ApplicationJob
  def perform; end
end

class CartsController < ApplicationController
  before_action :find_cart, only: [:show]
  before_action :log_in, except: :show

  def show; end # => event CartsController.find_cart

  def create # => event CartsController.log_in
    Cart.create!(cart_params) # => event Cart.recount
    SweepJob.set(wait: 5).perform_later # => event SweepJob.perform
  end

  def find_cart; end
  def cart_params; end

  private

  def log_in; end
  def unused; end
end
