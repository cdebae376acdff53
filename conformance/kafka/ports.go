//go:build conformance

package kafka

import (
	"errors"
	"net"
)

// freeAddrs returns n distinct loopback addresses on which nothing listens.
func freeAddrs(n int) (addrs []string, err error) {
	for range n {
		l, listenErr := net.Listen("tcp4", "127.0.0.1:0")
		if listenErr != nil {
			return nil, listenErr
		}
		// Each port is held until all are chosen, or one could be chosen twice.
		defer func() { err = errors.Join(err, l.Close()) }()
		addrs = append(addrs, l.Addr().String())
	}
	return addrs, nil
}
