package convention

// A preset is a template and the fields that it starts from.
type preset struct {
	name, template string
	fields         map[string]Field
	// advisesVersion makes a name without a version worth a warning.
	advisesVersion bool
}

const (
	wordsPattern = `[a-z0-9]+(?:-[a-z0-9]+)*`
	wordsForm    = "lower-case words joined by dashes"
)

var (
	domainField  = Field{Description: "The area of the business that the data belongs to.", Example: "sales"}
	productField = Field{Description: "The product that the data belongs to.", Example: "crm"}
	// A bare number is not an event type: it is the version of a name that lacks a field.
	eventTypeField = Field{
		Description: "What happened.", Example: "customer-updated",
		pattern: `(?:[0-9]+-)*[0-9]*[a-z][a-z0-9]*(?:-[a-z0-9]+)*`, Form: wordsForm,
	}
	majorVersionField = Field{
		Description: "The schema's major version. Version 0 is left out.",
		pattern:     `[1-9][0-9]*`, Form: "a bare number from 1",
	}
)

var presets = []preset{
	{name: "recommended", template: "{domain}.{subject}[.{version}]", advisesVersion: true, fields: map[string]Field{
		"domain": domainField,
		"subject": {
			Description: "What the records are, from general to specific.", Example: "orders.created",
			pattern: `[a-z0-9]+(?:[.-][a-z0-9]+)*`, Form: "lower-case words joined by dashes or dots",
		},
		"version": {Description: "The schema's major version.", pattern: `v?[0-9]+`, Form: "a number such as v2 or 2"},
	}},
	{name: "five-field", template: "{domain}.{service}.{entity}.{event}.{version}", fields: map[string]Field{
		"domain":  {Description: domainField.Description, Example: "ecomm"},
		"service": {Description: "The service that writes the records.", Example: "checkout-api"},
		"entity":  {Description: "The thing that the records are about.", Example: "cart"},
		"event":   {Description: "What happened to it, in the past tense.", Example: "abandoned"},
		"version": {Description: "The schema's major version.", pattern: `v[0-9]+`, Form: "a v and a number"},
	}},
	{name: "internal", template: "{product}.{system}.{event-type}[.{version}]", fields: map[string]Field{
		"product": productField, "event-type": eventTypeField, "version": majorVersionField,
		"system": {Description: "The system that the topic is private to.", Example: "accounts"},
	}},
	{name: "business-process", template: "{product}.{process}.{event-type}[.{version}]", fields: map[string]Field{
		"product": productField, "event-type": eventTypeField, "version": majorVersionField,
		"process": {Description: "The business process that the event is part of.", Example: "onboarding"},
	}},
	{name: "connect", template: "{product}.connect.{source-system}.{event-type}[.{version}]", fields: map[string]Field{
		"product": productField, "event-type": eventTypeField, "version": majorVersionField,
		"source-system": {Description: "The system that the connector reads.", Example: "salesforce"},
	}},
}

// Presets returns the names of the presets.
func Presets() []string {
	var names []string
	for _, p := range presets {
		names = append(names, p.name)
	}
	return names
}
