const counting = `Topologies:
   Sub-topology: 0
    Source: KSTREAM-SOURCE-0000000000 (topics: [parcels.scanned.v1])
      --> KSTREAM-KEY-SELECT-0000000001
    Processor: KSTREAM-KEY-SELECT-0000000001 (stores: [])
      --> KSTREAM-FILTER-0000000005
      <-- KSTREAM-SOURCE-0000000000
    Processor: KSTREAM-FILTER-0000000005 (stores: [])
      --> KSTREAM-SINK-0000000004
      <-- KSTREAM-KEY-SELECT-0000000001
    Sink: KSTREAM-SINK-0000000004 (topic: KSTREAM-AGGREGATE-STATE-STORE-0000000002-repartition)
      <-- KSTREAM-FILTER-0000000005

  Sub-topology: 1
    Source: KSTREAM-SOURCE-0000000006 (topics: [KSTREAM-AGGREGATE-STATE-STORE-0000000002-repartition])
      --> KSTREAM-AGGREGATE-0000000003
    Processor: KSTREAM-AGGREGATE-0000000003 (stores: [KSTREAM-AGGREGATE-STATE-STORE-0000000002])
      --> none
      <-- KSTREAM-SOURCE-0000000006
`;

/** Streams names the nodes of a repartition after the store, if that has a name. @param {string} store */
const countingInto = (store) => counting.replaceAll("KSTREAM-AGGREGATE-STATE-STORE-0000000002", store)
  .replaceAll("KSTREAM-FILTER-0000000005", `${store}-repartition-filter`)
  .replaceAll("KSTREAM-SINK-0000000004", `${store}-repartition-sink`)
  .replaceAll("KSTREAM-SOURCE-0000000006", `${store}-repartition-source`);

/** @type {{title: string, fields: Record<string, string>}[]} */
export const topologies = [
  { title: "Unnamed operators", fields: { applicationId: "parcel-counter", topology: counting } },
  { title: "Named operators", fields: { applicationId: "parcel-counter", topology: countingInto("scans-by-depot") } },
  { title: "Too long together", fields: {
    applicationId: "logistics-last-mile-delivery-performance-reporting-northern-europe-production-blue-deployment-second-generation",
    topology: countingInto("scans-by-depot-and-route-and-driver-and-hour-of-day-with-late-arrivals-and-failed-deliveries-and-returns-to-sender-for-the-dashboard"),
  } },
];

const topics = "orders.created.v1\norders.paid.v1\norders-archive\neu.orders.created.v1\npayments.settled.v2\n__consumer_offsets\n";

/** @type {{title: string, fields: Record<string, string>}[]} */
export const patterns = [
  { title: "Only a prefix", fields: { pattern: "^orders", topics } },
  { title: "A glob", fields: { pattern: "*.v1", topics } },
  { title: "A lookahead", fields: { pattern: "^(?!eu\\.).*\\.v1", topics } },
  { title: "Everything", fields: { pattern: "^.*", topics } },
];
