"""What is known of French text? Every stage may ask, and this package asks none of them."""
