/** @typedef {{label: string, text: string, applicationId?: string, convention?: string}} Example */

/** A name of some length that reads as one. @param {number} length */
const longName = (length) => `${"logistics.parcel-tracking.".padEnd(length - 4, "scanned-at-the-regional-depot-and-")}s.v1`;

/** @type {Example[]} */
export const examples = [
  { label: "Dot and underscore", text: "sales.orders.v1\nsales.orders_v1\nsales.refunds.v1" },
  { label: "250 characters", text: longName(250) },
  { label: "No-break space", text: "billing.invoice\u00a0paid.v1\nbilling.invoice-sent.v1" },
  { label: "Case pair", text: "crm.customers.v1\ncrm.Customers.v1" },
  { label: "__consumer_offsets", text: "__consumer_offsets" },
  { label: "Streams overflow", text: longName(205), applicationId: "parcel-delay-detector-europe-west" },
  { label: "Convention miss", text: "ecomm.checkout_api.cart.abandoned.v1\necomm.checkout-api.cart.paid.v1", convention: "five-field" },
];
