package cluster

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"net"
	"slices"
	"strings"
	"time"

	"github.com/twmb/franz-go/pkg/kadm"
	"github.com/twmb/franz-go/pkg/kerr"

	"github.com/topicvet/topicvet/internal/cluster/login"
	"github.com/topicvet/topicvet/internal/text/prose"
)

// explained is an error in words, with the original beneath it.
type explained struct {
	text string
	err  error
}

func (e *explained) Error() string { return e.text }
func (e *explained) Unwrap() error { return e.err }

// Explain adds the broker and the likely cause to err, which errors.Is still
// finds. doing completes "cannot ...".
func (c *Client) Explain(err error, doing string) error {
	return c.explain(err, doing, time.Now().Add(-c.Timeout-time.Second))
}

// explain blames no timeout on a connection that has been idle since the start.
func (c *Client) explain(err error, doing string, start time.Time) error {
	if _, already := errors.AsType[*explained](err); already || err == nil {
		return err
	}
	if errors.Is(err, context.Canceled) {
		return &explained{"cannot " + doing + ": interrupted", err}
	}
	var causes, advice []string
	for _, l := range c.links.all() {
		// A timeout is caused by whichever broker is silent, or was being retried.
		stalled := isTimeout(err) && !l.changed.Before(start) && (l.waiting || l.err != nil)
		if stalled || l.err != nil && errors.Is(err, l.err) {
			cause, next := c.diagnose(l)
			causes = append(causes, c.nameOf(l)+": "+cause)
			if l.stage == dialling && !slices.Contains(c.seeds, l.address) {
				next = "The cluster advertises this address. If the broker is up, its advertised.listeners cannot be reached from here."
			}
			if next != "" && !slices.Contains(advice, next) {
				advice = append(advice, next)
			}
		}
	}
	if len(causes) == 0 {
		cause, next := c.diagnoseAnswer(err)
		causes, advice = []string{c.answerer(err) + ": " + cause}, []string{next}
	}
	separator := " "
	if len(causes) > 1 {
		separator = "\n  "
	}
	text := fmt.Sprintf("cannot %s:%s%s\n%s", doing, separator, strings.Join(prose.Few(causes, 5), separator), strings.Join(advice, "\n"))
	return &explained{strings.TrimSpace(text), err}
}

func (c *Client) nameOf(l link) string {
	if l.node < 0 {
		return l.address
	}
	return fmt.Sprintf("broker %d at %s", l.node, l.address)
}

// answerer names the broker behind an error if that is known, or else the cluster.
func (c *Client) answerer(err error) string {
	if shards, ok := errors.AsType[*kadm.ShardErrors](err); ok && len(shards.Errs) > 0 {
		if broker := shards.Errs[0].Broker; broker.Host != "" {
			return c.nameOf(link{node: broker.NodeID, address: addressOf(broker.Host, broker.Port)})
		}
	}
	return c.Address
}

const (
	longerTimeout = "If the cluster is just slow, give a longer --timeout."
	cutCause      = "the connection was cut, after these settings had worked"
	cutAdvice     = "The broker may be restarting, or a proxy or the network may have failed. Try again."
)

// diagnoseAnswer explains an error that no connection accounts for.
func (c *Client) diagnoseAnswer(err error) (cause, advice string) {
	if errors.Is(err, kerr.ThrottlingQuotaExceeded) {
		return "this user has used up a controller quota (THROTTLING_QUOTA_EXCEEDED)" + c.requestedWait(),
			"The quota controller_mutation_rate limits how many partitions are created or deleted each second. " +
				"Wait, give a longer --timeout, or ask for a higher quota."
	}
	if isTimeout(err) && c.requestedWait() != "" {
		return "this user has used up a quota" + c.requestedWait(), "Wait, give a longer --timeout, or ask for a higher quota."
	}
	if isTimeout(err) {
		return fmt.Sprintf("the request did not finish within %v", c.Timeout), longerTimeout
	}
	if shards, ok := errors.AsType[*kadm.ShardErrors](err); ok && len(shards.Errs) > 0 {
		err = shards.Errs[0].Err
	}
	if c.connected && isHangUp(err) {
		return cutCause, cutAdvice
	}
	refusal, ok := errors.AsType[*kerr.Error](err)
	if !ok || !strings.HasSuffix(refusal.Message, "_AUTHORIZATION_FAILED") {
		return err.Error(), ""
	}
	resource := strings.ToLower(strings.ReplaceAll(strings.TrimSuffix(refusal.Message, "_AUTHORIZATION_FAILED"), "_", " "))
	cause = strings.Replace(err.Error(), refusal.Error(), "access is denied ("+refusal.Message+")", 1)
	return cause, "This user has no ACL that allows this operation on the " + resource + "."
}

// requestedWait completes a sentence about a quota, if the broker has asked for a wait that is not over.
func (c *Client) requestedWait() string {
	wait := time.Until(c.links.throttledUntil())
	if wait <= 0 {
		return ""
	}
	return fmt.Sprintf(", and the broker asks for a wait of %v", max(wait.Round(time.Second), time.Second))
}

// isProven reports whether the TLS and SASL settings are known to suit a broker.
func (c *Client) isProven(l link) bool { return l.worked || c.connected }

// diagnose says what went wrong on a connection, and what to do about it.
func (c *Client) diagnose(l link) (cause, advice string) {
	switch {
	case l.err == nil:
		return c.diagnoseSilence(l)
	case l.stage == dialling:
		return diagnoseDial(l.err)
	case c.isProven(l) && isHangUp(l.err):
		return cutCause, cutAdvice
	case l.stage <= askingVersions && c.login.TLS != nil:
		return c.diagnoseTLS(l)
	case l.stage == askingVersions && (isHangUp(l.err) || strings.Contains(l.err.Error(), "tls alert")):
		return "it did not accept a plaintext connection",
			"The listener probably uses TLS: give --command-config a file with security.protocol=SSL or SASL_SSL."
	case l.stage == askingVersions:
		return "the server does not use the Kafka protocol", "Check the port."
	case l.stage == loggingIn:
		return c.diagnoseLogin(l)
	case c.lacksSASL(l) && len(l.mechanisms) > 0:
		return "it requires a SASL login, with " + prose.Or(l.mechanisms), c.turnOnSASL()
	case c.lacksSASL(l):
		return "it closed the connection at the first request, which usually means that it requires a SASL login", c.turnOnSASL()
	case isHangUp(l.err):
		return "it closed the connection", "The broker may be stopping; try again."
	}
	return l.err.Error(), ""
}

func (c *Client) diagnoseSilence(l link) (cause, advice string) {
	cause = fmt.Sprintf("no answer within %v", c.Timeout)
	switch {
	case l.stage == dialling:
		return cause, "Check the address, and any firewall or VPN between you and the broker."
	case c.isProven(l):
	case l.stage == shakingHands:
		return cause + " to a TLS handshake", c.turnOffTLS()
	case l.stage == askingVersions:
		return cause, "Something listens there, but it may not be Kafka. " + longerTimeout
	}
	return cause, longerTimeout
}

func diagnoseDial(err error) (cause, advice string) {
	if lookup, ok := errors.AsType[*net.DNSError](err); ok {
		return "the host name cannot be resolved: " + lookup.Err, "Check its spelling, and any VPN that it needs."
	}
	if failure, ok := errors.AsType[*net.OpError](err); ok {
		err = failure.Err
	}
	// The number of this error differs on Windows; the word does not.
	if strings.Contains(err.Error(), "refused") {
		return "nothing is listening there", "Check the host and the port, and that the broker is running."
	}
	return err.Error(), "Check the address, and any firewall or VPN between you and the broker."
}

func (c *Client) diagnoseTLS(l link) (cause, advice string) {
	cause = strings.TrimPrefix(l.err.Error(), "unable to dial: ")
	_, notTLS := errors.AsType[tls.RecordHeaderError](l.err)
	isRefusal := isHangUp(l.err) || isAlert(l.err)
	switch {
	case errors.Is(l.err, login.ErrUntrusted):
		return cause, "Set ssl.truststore.location to a file with that authority's certificate."
	case errors.Is(l.err, login.ErrWrongHost):
		return cause, "Use a host name that is on the certificate, or set ssl.endpoint.identification.algorithm to an empty value."
	case isRefusal && l.certificateSent:
		return "it did not accept the client certificate",
			"Check that the certificate has not expired, and that the broker trusts its issuer."
	case isRefusal && l.certificateAsked && c.login.TLS.HasIdentity():
		return "it requires a client certificate, and the key store has none from an authority that it trusts",
			"Check ssl.keystore.location."
	case isRefusal && l.certificateAsked:
		return "it requires a client certificate", "Set ssl.keystore.location to a key store that contains one."
	case l.stage == shakingHands && (notTLS || isHangUp(l.err)):
		return "it did not answer a TLS handshake", c.turnOffTLS()
	case isAlert(l.err):
		return "it refused the TLS handshake: " + cause, "Compare ssl.enabled.protocols and ssl.cipher.suites with the broker's."
	case l.stage == askingVersions:
		return "the server uses TLS, but not the Kafka protocol", "Check the port."
	}
	return cause, ""
}

func (c *Client) diagnoseLogin(l link) (cause, advice string) {
	mechanism := c.login.SASL.Name()
	switch {
	case errors.Is(l.err, kerr.UnsupportedSaslMechanism) && len(l.mechanisms) > 0:
		return "it does not have " + mechanism + " enabled", "Set sasl.mechanism to one that it has: " + prose.Or(l.mechanisms) + "."
	case errors.Is(l.err, kerr.UnsupportedSaslMechanism):
		return "it does not have " + mechanism + " enabled", "Check sasl.mechanism."
	case errors.Is(l.err, kerr.IllegalSaslState):
		return "it does not expect a SASL login",
			"Check the port, or set security.protocol=" + strings.TrimPrefix(c.login.Protocol, "SASL_") + "."
	}
	advice = "Check the user name and the password."
	switch {
	case c.login.UsesAWS:
		advice = "Check that the AWS identity is allowed kafka-cluster:Connect. If the broker's host name contains no region, " +
			"set AWS_REGION."
	case mechanism == "OAUTHBEARER":
		advice = "Check the token's scope, and the issuer and audience that the broker expects."
	}
	if isHangUp(l.err) {
		return "it closed the connection during the " + mechanism + " login", advice
	}
	reason := strings.Replace(l.err.Error(), kerr.SaslAuthenticationFailed.Error()+": ", "", 1)
	return "the " + mechanism + " login failed: " + c.login.Redact(reason), advice
}

func (c *Client) lacksSASL(l link) bool {
	return c.login.SASL == nil && l.stage == firstRequest && isHangUp(l.err)
}

func (c *Client) turnOnSASL() string {
	return "Give --command-config a file with security.protocol=SASL_" + c.login.Protocol + ", sasl.mechanism and sasl.jaas.config."
}

func (c *Client) turnOffTLS() string {
	return "The listener is probably plaintext: check the port, or set security.protocol=" + strings.Replace(c.login.Protocol, "SSL",
		"PLAINTEXT", 1) + "."
}

// isHangUp reports whether the other side closed or reset the connection.
func isHangUp(err error) bool {
	failure, ok := errors.AsType[*net.OpError](err)
	return errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) || ok && (failure.Op == "read" || failure.Op == "write")
}

// isAlert reports whether the other side ended a TLS connection with a reason.
func isAlert(err error) bool {
	failure, ok := errors.AsType[*net.OpError](err)
	return ok && failure.Op == "remote error"
}
