package cluster

import (
	"context"
	"crypto/tls"
	"errors"
	"net"
	"slices"
	"sync"
	"time"

	"github.com/twmb/franz-go/pkg/kgo"
	"github.com/twmb/franz-go/pkg/kmsg"

	"github.com/topicvet/topicvet/internal/cluster/login"
)

// A stage is how far the latest connection to a broker has come.
type stage int

const (
	dialling stage = iota
	shakingHands
	askingVersions
	loggingIn
	firstRequest
	working
)

// A link is what was last seen of one address. franz-go's errors say neither
// which broker failed nor at what stage, and a timeout hides even the error.
type link struct {
	address string
	// node is the broker's id, or negative for a bootstrap server.
	node  int32
	stage stage
	// waiting is set while an answer from the broker is pending, and err if the latest
	// exchange failed.
	waiting bool
	err     error
	changed time.Time
	// worked is set once any connection to the address has had a request answered.
	worked bool

	certificateAsked, certificateSent bool
	mechanisms                        []string
}

// links watches a client's connections, as its dialer and its hooks.
type links struct {
	mutex sync.Mutex
	list  []link
	// throttled is the time before which a quota allows no further request.
	throttled time.Time
}

func (ls *links) all() []link {
	ls.mutex.Lock()
	defer ls.mutex.Unlock()
	return slices.Clone(ls.list)
}

func (ls *links) update(address string, change func(*link)) {
	ls.mutex.Lock()
	defer ls.mutex.Unlock()
	i := slices.IndexFunc(ls.list, func(l link) bool { return l.address == address })
	if i < 0 {
		i = len(ls.list)
		ls.list = append(ls.list, link{address: address, node: -1})
	}
	change(&ls.list[i])
	ls.list[i].changed = time.Now()
}

func (ls *links) dialer(secure *login.TLS, timeout time.Duration) func(ctx context.Context, network, address string) (net.Conn, error) {
	return func(ctx context.Context, network, address string) (net.Conn, error) {
		ctx, cancel := context.WithTimeout(ctx, timeout)
		defer cancel()
		ls.update(address, func(l *link) { *l = link{address: address, node: l.node, worked: l.worked, waiting: true} })
		conn, err := new(net.Dialer).DialContext(ctx, network, address)
		if err != nil || secure == nil {
			return conn, err
		}
		ls.update(address, func(l *link) { l.stage = shakingHands })
		host, _, _ := net.SplitHostPort(address)
		secured := tls.Client(conn, secure.For(host, func(sent bool) {
			ls.update(address, func(l *link) { l.certificateAsked, l.certificateSent = true, sent })
		}))
		if err := secured.HandshakeContext(ctx); err != nil {
			conn.Close()
			return nil, err
		}
		return secured, nil
	}
}

func (ls *links) observe(broker kgo.BrokerMetadata, err error, change func(*link)) {
	ls.update(addressOf(broker.Host, broker.Port), func(l *link) {
		l.node = max(l.node, broker.NodeID)
		change(l)
		switch {
		case errors.Is(err, context.Canceled):
			l.waiting = false
		case err != nil && !isTimeout(err):
			l.waiting, l.err = false, err
		}
	})
}

// OnBrokerConnect implements kgo.HookBrokerConnect.
func (ls *links) OnBrokerConnect(broker kgo.BrokerMetadata, _ time.Duration, _ net.Conn, err error) {
	ls.observe(broker, err, func(l *link) {
		if err == nil {
			l.stage, l.waiting, l.err = firstRequest, false, nil
		}
	})
}

// OnBrokerWrite implements kgo.HookBrokerWrite.
func (ls *links) OnBrokerWrite(broker kgo.BrokerMetadata, key int16, _ int, _, _ time.Duration, err error) {
	ls.observe(broker, err, func(l *link) {
		l.waiting, l.err = true, nil
		if kmsg.Key(key) == kmsg.SASLHandshake {
			l.stage = loggingIn
		}
		l.stage = max(l.stage, askingVersions)
	})
}

// OnBrokerRead implements kgo.HookBrokerRead.
func (ls *links) OnBrokerRead(broker kgo.BrokerMetadata, _ int16, _ int, _, _ time.Duration, err error) {
	ls.observe(broker, err, func(l *link) {
		if err == nil && l.stage >= firstRequest {
			l.stage, l.waiting, l.worked = working, false, true
		}
	})
}

// OnBrokerThrottle implements kgo.HookBrokerThrottle.
func (ls *links) OnBrokerThrottle(_ kgo.BrokerMetadata, wait time.Duration, isStillAhead bool) {
	ls.mutex.Lock()
	defer ls.mutex.Unlock()
	until := time.Now().Add(wait)
	if isStillAhead && until.After(ls.throttled) {
		ls.throttled = until
	}
}

func (ls *links) throttledUntil() time.Time {
	ls.mutex.Lock()
	defer ls.mutex.Unlock()
	return ls.throttled
}

func isTimeout(err error) bool {
	var timeout interface{ Timeout() bool }
	return errors.As(err, &timeout) && timeout.Timeout()
}
