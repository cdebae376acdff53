entity: vans
