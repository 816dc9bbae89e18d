"""Training and measuring the CRF that tags the lines of a contract."""
