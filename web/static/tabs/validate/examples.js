/** @typedef {{label: string, text: string, applicationId?: string, convention?: string}} Example */

const parcelScans = "logistics.parcel-tracking.scanned-at-the-regional-depot-after-customs-clearance-and-before-loading" +
  "-onto-the-last-mile-van.enriched-with-the-recipients-delivery-preferences-and-the-weather-on-the-planned-route";

/** @type {Example[]} */
export const examples = [
  { label: "Dot and underscore", text: "sales.orders.v1\nsales.orders_v1\nsales.refunds.v1" },
  { label: "250 characters", text: `${parcelScans}.deduplicated-and-sorted-by-event-times.v1` },
  { label: "No-break space", text: "billing.invoice\u00a0paid.v1\nbilling.invoice-sent.v1" },
  { label: "Case pair", text: "crm.customers.v1\ncrm.Customers.v1" },
  { label: "__consumer_offsets", text: "__consumer_offsets" },
  { label: "Streams overflow", text: `${parcelScans}.v1`, applicationId: "parcel-delay-detector-europe-west" },
  { label: "Convention miss", text: "ecomm.checkout_api.cart.abandoned.v1\necomm.checkout-api.cart.paid.v1", convention: "five-field" },
];
