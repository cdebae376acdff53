package cluster_test

import (
	"net"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/twmb/franz-go/pkg/kfake"
)

// A cuttable listener can end its connections, and from then on closes each new one at once, as a proxy without a broker does.
type cuttable struct {
	net.Listener
	mutex sync.Mutex
	open  []net.Conn
	isCut bool
}

func (c *cuttable) Accept() (net.Conn, error) {
	conn, err := c.Listener.Accept()
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if err == nil && c.isCut {
		conn.Close()
	} else if err == nil {
		c.open = append(c.open, conn)
	}
	return conn, err
}

func (c *cuttable) cut() {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	c.isCut = true
	for _, conn := range c.open {
		conn.Close()
	}
}

func TestConnectionThatIsCutAfterItWorked(t *testing.T) {
	ca := issue(nil, "Test CA")
	for name, c := range map[string]struct {
		server []kfake.Opt
		client []string
	}{
		"plaintext": {},
		"TLS":       {[]kfake.Opt{kfake.TLS(issue(ca, "broker", forLoopback).serverTLS(nil))}, []string{ssl, trusting(ca)}},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			listener := &cuttable{Listener: must(net.Listen("tcp", "127.0.0.1:0"))}
			_, address := start(t, append(c.server, kfake.ListenFn(func(string, string) (net.Listener, error) { return listener, nil }))...)
			options := optionsFor(address, c.client...)
			options.Timeout = 3 * time.Second
			client := connect(t, options)
			listener.cut()
			_, err := client.Topics(t.Context())
			wantError(t, err, "the connection was cut")
			if strings.Contains(err.Error(), "security.protocol") {
				t.Error("the error blames the settings")
			}
		})
	}
}
