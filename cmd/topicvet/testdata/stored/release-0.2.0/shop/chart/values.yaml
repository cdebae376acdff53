domain: shop
entity: parcels
