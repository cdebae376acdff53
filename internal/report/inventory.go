package report

import (
	"encoding/csv"
	"strconv"
	"strings"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/text/glyph"
)

type listedName struct {
	Name        string             `json:"name"`
	Kind        string             `json:"kind"`
	Role        string             `json:"role"`
	Cluster     string             `json:"cluster,omitempty"`
	Location    inventory.Location `json:"location"`
	Access      string             `json:"access,omitempty"`
	Application string             `json:"application,omitempty"`
	Likely      bool               `json:"likely,omitempty"`
	// These say how another repository is to read Cluster, a pattern and a group.
	Scheme        string `json:"scheme,omitempty"`
	Dialect       string `json:"dialect,omitempty"`
	ApplicationID bool   `json:"application_id,omitempty"`
}

func listed(n *inventory.Name) listedName {
	application := ""
	if a := n.Application(); a != nil {
		application = a.Name
	}
	dialect := ""
	if n.Is(inventory.Librdkafka) {
		dialect = "librdkafka"
	}
	return listedName{
		n.Text, n.Kind.String(), n.Role.String(), n.Cluster().String(), n.Location(),
		n.Access.String(), application, n.Evidence == inventory.Likely, n.Cluster().Scheme, dialect, n.Is(inventory.ApplicationID),
	}
}

// InventoryFormats are the formats of Inventory. The first is the default.
var InventoryFormats = []string{"text", "csv", "json"}

// Inventory writes every name and where it is.
func (p *Printer) Inventory(format, repository string, inv *inventory.Inventory) {
	switch format {
	case "json":
		p.Document(Field{"repository", repository}, Field{"names", StreamOf(inv.Names, listed)},
			Field{"unchecked", StreamOf(inv.Unchecked, UncheckedOf)})
	case "csv":
		p.inventoryCSV(inv)
	default:
		p.inventoryTable(inv)
	}
}

func (p *Printer) inventoryTable(inv *inventory.Inventory) {
	if len(inv.Names) > 0 {
		p.Table([]string{"NAME", "KIND", "ROLE", "ACCESS", "APPLICATION", "CLUSTER", "PLACE"}, func(yield func([]string) bool) {
			for i := range inv.Names {
				n := listed(&inv.Names[i])
				if !yield([]string{n.Name, n.Kind, n.Role, n.Access, n.Application, n.Cluster, n.Location.String()}) {
					return
				}
			}
		})
	}
	p.Unchecked(inv.Unchecked)
}

func (p *Printer) inventoryCSV(inv *inventory.Inventory) {
	out := csv.NewWriter(p) // The Printer keeps any error.
	write := func(n listedName) {
		_ = out.Write([]string{
			asText(n.Name), n.Kind, n.Role, asText(n.Cluster), asText(n.Location.Path),
			strconv.Itoa(n.Location.Line), strconv.Itoa(n.Location.Column), n.Access, asText(n.Application),
		})
	}
	_ = out.Write([]string{"name", "kind", "role", "cluster", "path", "line", "column", "access", "application"})
	for i := 0; i < len(inv.Names) && p.err == nil; i++ {
		write(listed(&inv.Names[i]))
	}
	for _, entry := range inv.Unchecked {
		write(listedName{Name: entry.Text, Role: "unchecked", Location: entry.Location()})
	}
	out.Flush()
}

// asText keeps a spreadsheet from running a cell as a formula, or from
// rounding it as a number. It also keeps a row from starting with "::", a command in a CI log.
func asText(cell string) string {
	cell = glyph.Visible(cell)
	start := strings.TrimLeft(cell, " ")
	isNumeric := strings.Trim(cell, "0123456789.-eE") == "" && strings.ContainsAny(cell, "0123456789")
	if isNumeric || start != "" && strings.IndexByte("=+-@':", start[0]) >= 0 {
		return "'" + cell
	}
	return cell
}
