version: 1
conventions:
  - template: "{domain}.{entity}.{event}[.{version}]"
    segments:
      domain: {one-of: [retail, payments], description: The area of the business.}
      version: {pattern: 'v[0-9]+'}
