module PriceHelper
  def as_money(cents); end
  def note; end
end
