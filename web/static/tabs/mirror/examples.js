/** @param {string[]} aliases @param {string[]} flows @param {string[]} more */
const config = (aliases, flows, ...more) => [
  `clusters = ${aliases.join(", ")}`,
  ...aliases.map((alias) => `${alias}.bootstrap.servers = ${alias}.example:9092`),
  "",
  ...flows.map((flow) => `${flow}.enabled = true`),
  ...more,
  "",
].join("\n");

/** @type {{title: string, fields: Record<string, string>}[]} */
export const examples = [
  { title: "Alias in a name", fields: {
    config: config(["us", "eu"], ["us->eu", "eu->us"]),
    "on:us": "parcels.scanned.v1\nsales.eu.orders.v1\n",
    "on:eu": "parcels.sorted.v1\n",
  } },
  { title: "Dotted alias", fields: {
    config: config(["us.east", "us.west"], ["us.east->us.west", "us.west->us.east"]),
    "on:us.east": "parcels.scanned.v1\n",
  } },
  { title: "Identity both ways", fields: {
    config: config(["main", "standby"], ["main->standby", "standby->main"], "replication.policy.class = org.apache.kafka.connect.mirror.IdentityReplicationPolicy"),
    "on:main": "parcels.scanned.v1\n",
  } },
  { title: "Hub", fields: {
    config: config(["hub", "oslo", "lima", "pune", "backup"], ["oslo->hub", "lima->hub", "pune->hub", "hub->pune", "hub->backup"], "hub->pune.topics = prices\\\\..*"),
    "on:hub": "prices.changed.v1\n",
    "on:oslo": "sales.orders.v1\n",
    "on:lima": "stock.counted.v2\n",
  } },
];
