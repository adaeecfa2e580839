"""What a load does, written from the manual. It knows neither SQL nor the engine, and is made to be read."""
