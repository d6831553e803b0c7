class Cart
  LIMIT = 5
  def total; end
end
