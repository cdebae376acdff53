package login

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/base64"
	"encoding/hex"
	"errors"
	"fmt"
	"net/http"
	"time"

	signer "github.com/aws/aws-sdk-go-v2/aws/signer/v4"
	"github.com/twmb/franz-go/pkg/sasl"
	"github.com/twmb/franz-go/pkg/sasl/oauth"

	"github.com/topicvet/topicvet/internal/support/lazy"
)

const iamTokenHandler = "software.amazon.msk.auth.iam.IAMOAuthBearerLoginCallbackHandler"

var regionInHost = lazy.Regexp(`\.([a-z]+(?:-[a-z]+)+-\d+)\.(?:amazonaws\.com(?:\.cn)?|api\.aws|on\.aws)\.?:\d+$`)

// iamTokens is OAUTHBEARER as MSK uses it. The token is a signed URL, which is never opened.
type iamTokens struct{ *iam }

func (l *Login) readIAMTokens(options *settings) {
	l.settings.onlyClass(handlerKey, iamTokenHandler, oauthClientHandler)
	l.SASL = iamTokens{l.readAWSIdentity(options)}
}

// Name implements sasl.Mechanism.
func (iamTokens) Name() string { return "OAUTHBEARER" }

// Authenticate implements sasl.Mechanism.
func (i iamTokens) Authenticate(ctx context.Context, address string) (sasl.Session, []byte, error) {
	token, err := i.token(ctx, address)
	if err != nil {
		return nil, nil, err
	}
	return oauth.Auth{Token: token}.AsMechanism().Authenticate(ctx, address)
}

func (i iamTokens) token(ctx context.Context, address string) (string, error) {
	found, err := i.credentials(ctx)
	if err != nil {
		return "", err
	}
	region := cmp.Or(regionOf(address), i.defaultRegion)
	if region == "" {
		return "", errors.New("the AWS region is not known")
	}
	unsigned := "https://kafka." + region + ".amazonaws.com/?Action=kafka-cluster%3AConnect&X-Amz-Expires=900"
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, unsigned, nil)
	if err != nil {
		return "", fmt.Errorf("the AWS region is not valid: %w", err)
	}
	emptyBody := sha256.Sum256(nil)
	bodyHash := hex.EncodeToString(emptyBody[:])
	signed, _, err := signer.NewSigner().PresignHTTP(ctx, found, request, bodyHash, "kafka-cluster", region, time.Now())
	if err != nil {
		return "", fmt.Errorf("cannot sign the token: %w", err)
	}
	return i.login.settings.secrets.add(base64.RawURLEncoding.EncodeToString([]byte(signed + "&User-Agent=topicvet"))), nil
}

func regionOf(address string) string {
	if match := regionInHost().FindStringSubmatch(address); match != nil {
		return match[1]
	}
	return ""
}
