domain: eu
