package login

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"sync"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/config"
	"github.com/aws/aws-sdk-go-v2/credentials"
	"github.com/aws/aws-sdk-go-v2/credentials/processcreds"
	"github.com/aws/aws-sdk-go-v2/credentials/stscreds"
	"github.com/aws/aws-sdk-go-v2/service/sts"
	"github.com/aws/smithy-go"
	"github.com/aws/smithy-go/logging"
	msk "github.com/twmb/franz-go/pkg/sasl/aws"

	"github.com/topicvet/topicvet/internal/text/glyph"
)

// iam finds AWS credentials: those of a profile, of a role or of the standard chain.
type iam struct {
	login                     *Login
	profile, region           string
	role, session, externalID string
	// caller, if set, is who assumes the role.
	caller aws.Credentials

	mutex    sync.Mutex
	provider aws.CredentialsProvider
	// defaultRegion is that of the environment or the profile. It is set with the provider.
	defaultRegion string
}

func (l *Login) readIAM(options *settings) {
	l.settings.onlyClass(handlerKey, "software.amazon.msk.auth.iam.IAMClientCallbackHandler")
	l.settings.onlyClass(loginHandlerKey)
	l.SASL = msk.ManagedStreamingIAM(l.readAWSIdentity(options).auth)
}

func (l *Login) readAWSIdentity(options *settings) *iam {
	l.UsesAWS = true
	source := &iam{login: l, profile: options.get("awsProfileName"), role: options.get("awsRoleArn")}
	if source.role != "" {
		source.region = options.get("awsStsRegion")
		source.session = cmp.Or(options.get("awsRoleSessionName"), "topicvet")
		source.externalID = options.get("awsRoleExternalId")
		source.caller = aws.Credentials{
			AccessKeyID:     options.get("awsRoleAccessKeyId"),
			SecretAccessKey: options.secret("awsRoleSecretAccessKey"),
			SessionToken:    options.secret("awsRoleSessionToken"),
		}
		if (source.caller.AccessKeyID == "") != (source.caller.SecretAccessKey == "") {
			l.settings.fail(jaasKey, "awsRoleAccessKeyId and awsRoleSecretAccessKey must be given together")
		}
	}
	if source.profile != "" && source.role != "" {
		source.role = ""
		l.notice([]string{"awsRoleArn"},
			"beside awsProfileName: as in Java, the profile signs. To assume the role, set role_arn in the profile")
	}
	l.fetch = func(ctx context.Context) error {
		_, err := source.credentials(ctx)
		return err
	}
	return source
}

func (i *iam) auth(ctx context.Context) (msk.Auth, error) {
	found, err := i.credentials(ctx)
	return msk.Auth{
		AccessKey: found.AccessKeyID, SecretKey: found.SecretAccessKey, SessionToken: found.SessionToken, UserAgent: "topicvet",
	}, err
}

func (i *iam) credentials(ctx context.Context) (aws.Credentials, error) {
	ctx, cancel := context.WithTimeout(ctx, i.login.timeout)
	defer cancel()
	found, err := i.retrieve(ctx)
	if err != nil {
		return aws.Credentials{}, i.explain(err)
	}
	i.login.settings.secrets.add(found.SecretAccessKey)
	i.login.settings.secrets.add(found.SessionToken)
	return found, nil
}

func (i *iam) retrieve(ctx context.Context) (aws.Credentials, error) {
	i.mutex.Lock()
	defer i.mutex.Unlock()
	if i.provider == nil {
		loaded, err := config.LoadDefaultConfig(ctx, config.WithSharedConfigProfile(i.profile), config.WithLogger(logging.Nop{}))
		if err != nil {
			return aws.Credentials{}, err
		}
		i.provider = loaded.Credentials
		i.defaultRegion = loaded.Region
		if i.role != "" {
			i.provider = i.assumeRole(loaded)
		}
	}
	return i.provider.Retrieve(ctx)
}

func (i *iam) assumeRole(loaded aws.Config) aws.CredentialsProvider {
	loaded.Region = cmp.Or(i.region, loaded.Region, "aws-global")
	if i.caller.HasKeys() {
		loaded.Credentials = credentials.StaticCredentialsProvider{Value: i.caller}
	}
	return aws.NewCredentialsCache(stscreds.NewAssumeRoleProvider(sts.NewFromConfig(loaded), i.role, func(o *stscreds.AssumeRoleOptions) {
		o.RoleSessionName = i.session
		if i.externalID != "" {
			o.ExternalID = &i.externalID
		}
	}))
}

// explain leaves out what a service or a credential process wrote, since either
// may contain a key.
func (i *iam) explain(err error) error {
	cause := i.login.Redact(err.Error()) + "\nSet AWS_PROFILE or AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY, or check awsProfileName."
	if refusal, ok := errors.AsType[smithy.APIError](err); ok {
		cause = "AWS answered " + glyph.Quote(refusal.ErrorCode())
	} else if _, ok := errors.AsType[*processcreds.ProviderError](err); ok {
		cause = "the profile's credential_process failed, or wrote something other than credentials"
	}
	if i.role != "" {
		return fmt.Errorf("cannot get AWS credentials for the role %s: %s", glyph.Visible(i.role), cause)
	}
	return fmt.Errorf("cannot get AWS credentials: %s", cause)
}
