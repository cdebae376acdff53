package cluster

import (
	"errors"
	"fmt"
	"net"
	"slices"
	"strconv"
	"strings"

	"github.com/topicvet/topicvet/internal/cluster/login"
	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/text/glyph"
)

// parseAddresses reads a bootstrap list. Like Java, it requires a port and ignores
// a listener's name, unless the name implies security that is not configured.
func parseAddresses(list, protocol string) ([]string, error) {
	if strings.ContainsAny(list, "@=") {
		return nil, errors.New("a broker's address must be only HOST:PORT; credentials go in the file for --command-config")
	}
	var addresses []string
	for address := range strings.FieldsFuncSeq(list, func(r rune) bool { return r == ',' || r <= ' ' }) {
		if listener, rest, ok := strings.Cut(address, "://"); ok {
			for _, layer := range []string{"SSL", "SASL"} {
				if strings.Contains(strings.ToUpper(listener), layer) && !strings.Contains(protocol, layer) {
					return nil,
						fmt.Errorf("%s does not turn on %s; set security.protocol in a file for --command-config",
							glyph.Quote(listener+"://"), layer)
				}
			}
			address = rest
		}
		host, port, _ := net.SplitHostPort(address)
		number, err := strconv.ParseUint(port, 10, 16)
		if host == "" || err != nil || number == 0 {
			return nil, fmt.Errorf("%s is not a broker's address; write HOST:PORT, such as localhost:9092", glyph.Quote(address))
		}
		address = addressOf(host, int32(number))
		if !slices.Contains(addresses, address) {
			addresses = append(addresses, address)
		}
	}
	if len(addresses) == 0 {
		return nil, ErrNoAddress
	}
	return addresses, nil
}

func addressOf(host string, port int32) string {
	return net.JoinHostPort(host, strconv.Itoa(int(port)))
}

// BootstrapIn returns the brokers that a client.properties lists, if any.
func BootstrapIn(properties *inventory.File) (string, error) { return login.Bootstrap(properties) }

// SameBrokers reports whether two bootstrap lists have a broker in common. It
// goes by how they are written, and looks up no name.
func SameBrokers(a, b string) bool {
	brokers := func(list string) []string {
		addresses, _ := parseAddresses(strings.ToLower(list), "SASL_SSL")
		for i, address := range addresses {
			host, port, _ := net.SplitHostPort(address)
			host = strings.TrimSuffix(host, ".")
			if host == "127.0.0.1" || host == "::1" {
				host = "localhost"
			}
			addresses[i] = net.JoinHostPort(host, port)
		}
		return addresses
	}
	others := brokers(b)
	return slices.ContainsFunc(brokers(a), func(address string) bool { return slices.Contains(others, address) })
}
