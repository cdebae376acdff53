cluster: events
topics:
  - name: orders-placed
    partitions: 12
  - name: orders-cancelled
    partitions: 12
  - name: parcels
    partitions: 6
