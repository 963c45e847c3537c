"""All that exists only for programs and recordings of earlier releases. Skip it when learning."""
