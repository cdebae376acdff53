join "auditors"
listen_to "shop.order.v1"
