watch(5, "shop.stock.v1")
